//! Why an order or a ruling is refused.

use std::borrow::Cow;

use thiserror::Error;

use super::BadText;

/// The reason, worded as the end of a sentence.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl Refusal {
    #[inline]
    pub fn unless(allowed: bool, why: &'static str) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(why.into()) }
    }
}

impl From<&'static str> for Refusal {
    #[inline]
    fn from(why: &'static str) -> Self {
        Self(why.into())
    }
}

impl From<String> for Refusal {
    fn from(why: String) -> Self {
        Self(why.into())
    }
}

impl From<BadText> for Refusal {
    fn from(error: BadText) -> Self {
        error.0.into()
    }
}
