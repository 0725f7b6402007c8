//! A package's solutions. The *tag* of each says what result it should get.

use super::programs::source_of;
use super::xml::Element;
use crate::files;
use crate::model::{
    Case, Expectation, LoadNote, MissingReference, References, Rule, Scope, Submission, Verdict,
};
use anyhow::Result;

/// The reference is the one whose tag is `main`.
pub fn read(
    root: Element<'_>,
    cases: &[Case],
    notes: &mut Vec<LoadNote>,
) -> Result<(References, Vec<Submission>)> {
    let mut submissions = Vec::new();
    for solution in root.below(&["assets", "solutions", "solution"]) {
        let source = source_of(solution)?;
        let tag = solution.required_attribute("tag")?;
        let Some(rule) = rule_of_tag(tag) else {
            notes.push(LoadNote::PartNotUsed {
                part: format!("{}, with the tag {tag},", source.name),
                why: "that tag names no result of a solution",
            });
            continue;
        };
        let mut rules = vec![rule];
        for extra in solution.below(&["extra-tags", "extra-tag"]) {
            rules.extend(extra_rule(extra, cases)?);
        }
        let label = tag.into();
        let expectation = Expectation { label, rules };
        submissions.push(Submission {
            source,
            expectation,
        });
    }
    submissions.sort_by_key(|one| {
        let label = &one.expectation.label;
        (label != "main", label != "accepted", label.clone())
    });
    let references = match submissions.first() {
        Some(main) if main.expectation.label == "main" => References::Found(vec![main.clone()]),
        _ => References::Missing(MissingReference::NoMainSolution {
            dir: files::shown(root.package_dir),
        }),
    };
    Ok((references, submissions))
}

/// A tag for one group, or for a whole testset. `None` if that testset is not judged.
fn extra_rule(extra: Element<'_>, cases: &[Case]) -> Result<Option<Rule>> {
    if extra
        .attribute("testset")
        .is_some_and(|name| name != super::MAIN_TESTSET)
    {
        return Ok(None);
    }
    let scope = extra
        .attribute("group")
        .map(|group| Scope::of_group(group, cases));
    if scope.as_ref().is_some_and(|scope| scope.cases.is_empty()) {
        return Err(extra.error("names a group that has no tests"));
    }
    let rule = rule_of_tag(extra.required_attribute("tag")?);
    Ok(rule.map(|rule| Rule { scope, ..rule }))
}

/// Polygon counts a case that earns some of its points as passed.
fn rule_of_tag(tag: &str) -> Option<Rule> {
    use Verdict::{Ac, Mle, Pc, Tle, Wa};
    let permitting = |verdicts: &[Verdict]| Rule {
        permitted: Some(verdicts.to_vec()),
        ..Rule::default()
    };
    Some(match tag {
        "main" | "accepted" => Rule {
            must_be_fast: true,
            ..permitting(&[Ac, Pc])
        },
        "wrong-answer" | "presentation-error" => Rule::failing_with(&[Wa], &[Pc]),
        "time-limit-exceeded" => Rule {
            must_be_too_slow: true,
            ..Rule::failing_with(&[Tle], &[Pc])
        },
        "memory-limit-exceeded" => Rule::failing_with(&[Mle], &[Pc]),
        "time-limit-exceeded-or-memory-limit-exceeded" => Rule::failing_with(&[Tle, Mle], &[Pc]),
        "time-limit-exceeded-or-accepted" => permitting(&[Ac, Pc, Tle]),
        "rejected" => Rule::failing(),
        _ => return None,
    })
}
