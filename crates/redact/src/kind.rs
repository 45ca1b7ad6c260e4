/// Where findings overlap, the earlier kind names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    PrivateKey,
    ApiKey,
    Token,
    Password,
    ResidentNumber,
    Card,
    BankAccount,
    BusinessNumber,
    Passport,
    Licence,
    Phone,
    Email,
    Address,
    Name,
    Host,
    IpAddress,
    UserName,
    Project,
    Customer,
    Equipment,
    Figure,
    Term,
}

/// In the order of the kinds. Stored placeholders hold these labels, so none may ever change.
const LABELS: [(Kind, &str); 22] = [
    (Kind::PrivateKey, "PRIVATE_KEY"),
    (Kind::ApiKey, "API_KEY"),
    (Kind::Token, "TOKEN"),
    (Kind::Password, "PASSWORD"),
    (Kind::ResidentNumber, "RESIDENT_NUMBER"),
    (Kind::Card, "CARD"),
    (Kind::BankAccount, "ACCOUNT"),
    (Kind::BusinessNumber, "BUSINESS_NUMBER"),
    (Kind::Passport, "PASSPORT"),
    (Kind::Licence, "LICENCE"),
    (Kind::Phone, "PHONE"),
    (Kind::Email, "EMAIL"),
    (Kind::Address, "ADDRESS"),
    (Kind::Name, "NAME"),
    (Kind::Host, "HOST"),
    (Kind::IpAddress, "IP"),
    (Kind::UserName, "USER"),
    (Kind::Project, "PROJECT"),
    (Kind::Customer, "CUSTOMER"),
    (Kind::Equipment, "EQUIPMENT"),
    (Kind::Figure, "FIGURE"),
    (Kind::Term, "TERM"),
];

impl Kind {
    /// What a glossary term can be said to be.
    pub const OF_TERMS: [Self; 7] = [
        Self::Term,
        Self::Project,
        Self::Customer,
        Self::Equipment,
        Self::Figure,
        Self::Name,
        Self::Host,
    ];

    pub fn label(self) -> &'static str {
        LABELS[self as usize].1
    }

    /// As `--findings` and the glossary's file write it.
    pub fn id(self) -> String {
        self.label().to_ascii_lowercase()
    }

    /// From a label or an id.
    pub fn named(name: &str) -> Option<Self> {
        LABELS.iter().find(|(_, label)| label.eq_ignore_ascii_case(name)).map(|(kind, _)| *kind)
    }

    pub fn is_secret(self) -> bool {
        self <= Self::Password
    }

    /// A number or an address that is one person's.
    pub fn is_personal_detail(self) -> bool {
        (Self::ResidentNumber..=Self::Address).contains(&self)
    }
}
