//! What the heading of a roster's column says about it.

use crate::text::folded;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Name,
    FirstName,
    LastName,
    /// Anything that stands for one person, such as a number, a user name or an email address.
    Id,
    Group,
    /// Moodle says here whether the work was late.
    Status,
    /// Gradescope says here by how much it was late.
    Lateness,
}

/// In lower case, without accents, spaces and punctuation.
const HEADINGS: [(Meaning, &[&str]); 7] = [
    (
        Meaning::Name,
        &[
            "name",
            "names",
            "fullname",
            "student",
            "students",
            "studentname",
            "sortablename",
            "vollstandigername",
            "nom",
            "nomcomplet",
            "nombre",
            "nombrecompleto",
            "nome",
            "nomecompleto",
        ],
    ),
    (
        Meaning::FirstName,
        &[
            "first",
            "firstname",
            "givenname",
            "forename",
            "vorname",
            "prenom",
        ],
    ),
    (
        Meaning::LastName,
        &[
            "last",
            "lastname",
            "surname",
            "familyname",
            "nachname",
            "nomdefamille",
            "apellido",
            "apellidos",
        ],
    ),
    (
        Meaning::Id,
        &[
            "identifiant",
            "identificador",
            "matrikelnummer",
            "sid",
            "studentno",
            "studentnumber",
            "user",
            "username",
        ],
    ),
    (Meaning::Group, &["group", "groupname", "team"]),
    (Meaning::Status, &["status"]),
    (Meaning::Lateness, &["latenesshms"]),
];

/// A heading with one of these words is that of an id, as `SIS Login ID` is.
const ID_WORDS: [&str; 11] = [
    "email",
    "id",
    "identifier",
    "idnumber",
    "ids",
    "login",
    "mail",
    "netid",
    "studentid",
    "userid",
    "username",
];

pub fn meaning(heading: &str) -> Option<Meaning> {
    // These rule out the values of cells, and the headings of assignments.
    if heading.contains(|character: char| character.is_ascii_digit() || character == '@') {
        return None;
    }
    let whole = folded(heading);
    for (meaning, headings) in HEADINGS {
        if headings.contains(&whole.as_str()) {
            return Some(meaning);
        }
    }
    let mut words = heading.split(|character: char| !character.is_alphanumeric());
    let has_id_word = words.any(|word| ID_WORDS.contains(&folded(word).as_str()));
    has_id_word.then_some(Meaning::Id)
}

impl Meaning {
    pub fn identifies_person(self) -> bool {
        matches!(
            self,
            Self::Name | Self::FirstName | Self::LastName | Self::Id
        )
    }
}
