//! Reading an HTML page.

use super::workspace::Workspace;

impl Workspace {
    /// A page without its styles and scripts, whose words could be mistaken for its content.
    pub fn page_body(&self, name: &str) -> String {
        let page = self.read(name);
        let (_, body) = page.split_once("<body>").unwrap();
        body.split("<script>").next().unwrap().to_owned()
    }
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        match rest.split_once(part) {
            Some((_, after)) => rest = after,
            None => panic!("{part:?} is missing or out of order in:\n{text}"),
        }
    }
}
