//! Why a command failed.

use std::io::{self};

use thiserror::Error;

use crate::content::FileError;
use crate::fight::Illegal;
use crate::model::BadText;

#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Order(#[from] Illegal),
    #[error(transparent)]
    Text(#[from] BadText),
    #[error("{0}")]
    Other(String),
    #[error("the terminal cannot be used: {0}")]
    Terminal(#[from] io::Error),
}

impl Failure {
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::Text(BadText(message.into()))
    }

    /// The AI gave an illegal order, which is a bug.
    pub fn of_ai(illegal: Illegal) -> Self {
        Self::Other(format!("the AI gave an illegal order: {illegal}"))
    }
}
