//! Shrinking inputs whose parts refer to each other: trees, graphs, and inputs of many tests.

use crate::support::*;

/// C declarations: `read_edges` fills the arrays, and is false unless they are a connected graph.
const GRAPH: &str = r#"
    int n, m, from[9999], to[9999], weight[9999], degree[9999], leader[9999];
    int find(int v) { return leader[v] ? leader[v] = find(leader[v]) : v; }
    int read_edges(int has_weights) {
        int parts = n;
        for (int i = 0; i < m; i++) {
            if (scanf("%d %d", from + i, to + i) != 2) return 0;
            if (has_weights && (scanf("%d", weight + i) != 1 || weight[i] < 1)) return 0;
            if (from[i] < 1 || from[i] > n || to[i] < 1 || to[i] > n || from[i] == to[i]) return 0;
            degree[from[i]]++, degree[to[i]]++;
            if (find(from[i]) != find(to[i])) leader[find(from[i])] = find(to[i]), parts--;
        }
        return parts == 1;
    }
    int read_tree(void) {
        memset(degree, 0, sizeof degree), memset(leader, 0, sizeof leader);
        return scanf("%d", &n) == 1 && n > 0 && n < 9000 && (m = n - 1, read_edges(0));
    }
    int read_graph(void) {
        return scanf("%d %d", &n, &m) == 2 && n > 0 && n < 99 && m >= 0 && m < 999 && read_edges(1);
    }
    int has_path_of_four(void) {
        for (int i = 0; i < m; i++) if (degree[from[i]] > 1 && degree[to[i]] > 1) return 1;
        return 0;
    }
    // Its vertices are numbered in no useful order.
    void print_tree(int size) {
        printf("%d\n", size);
        for (int v = 1; v < size; v++) printf("%d %d\n", v * 7 % size + 1, rand() % v * 7 % size + 1);
    }
"#;

/// Each argument is C code. The right answer is always 0.
fn shrunk(generate: &str, is_valid: &str, is_wrong: &str) -> String {
    let workspace = Workspace::new();
    let validator = format!(r#"return !({is_valid}) || scanf(" %*c") != EOF;"#);
    workspace
        .write("solution.c", c_main(r#"puts("0");"#))
        .write(
            "generator.c",
            c_program(GRAPH, &format!("srand(atoi(argv[1])); {generate}")),
        )
        .write("validator.c", c_program(GRAPH, &validator))
        .write(
            "w.c",
            c_program(GRAPH, &format!(r#"printf("%d\n", {is_wrong});"#)),
        );
    let report = workspace.report("stress --solution w.c --seed 1 --count 50");
    report["stress"]["input"]
        .as_str()
        .expect("a failure")
        .into()
}

#[test]
fn a_tree_loses_all_vertices_that_the_failure_does_not_need() {
    for size in [30, 5000] {
        let input = shrunk(
            &format!("print_tree({size});"),
            "read_tree()",
            "read_tree() && has_path_of_four()",
        );
        assert!(input.starts_with("4\n"), "{input}");
    }
}

#[test]
fn a_graph_keeps_the_smallest_weights_that_still_fail() {
    let generate = r#"
        puts("12 12");
        for (int v = 0; v < 12; v++) printf("%d %d %d\n", v + 1, (v + 1) % 12 + 1, 369743200 + rand() % 9999);
    "#;
    let is_wrong =
        "read_graph() && m > 1 && weight[0] != weight[m - 1] && weight[0] > 1 && weight[m - 1] > 1";
    let input = shrunk(generate, "read_graph()", is_wrong);
    let edges = input.lines().skip(1);
    let mut weights: Vec<_> = edges.map(|edge| edge.rsplit(' ').next().unwrap()).collect();
    weights.sort();
    assert_eq!(weights, ["2", "3"], "{input}");
}

#[test]
fn an_input_of_many_tests_keeps_only_the_one_that_fails() {
    let generate =
        r#"puts("9"); for (int test = 0; test < 9; test++) print_tree(test == 5 ? 20 : 3);"#;
    let each_test =
        |body| format!(r#"({{ int tests = 0, result = 0; scanf("%d", &tests); {body} result; }})"#);
    let is_valid = each_test("result = tests > 0; while (result && tests--) result = read_tree();");
    let is_wrong = each_test("while (tests--) result |= read_tree() && has_path_of_four();");
    let input = shrunk(generate, &is_valid, &is_wrong);
    assert!(input.starts_with("1\n4\n"), "{input}");
}
