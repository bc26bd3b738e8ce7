use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

#[derive(Clone)]
pub(super) struct Document(Arc<TextFile>);

impl Document {
    pub(super) fn read<T: serde::de::DeserializeOwned>(file: &Arc<TextFile>) -> Result<(T, Document), Vec<Diagnostic>> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        match options.from_str(&file.text) {
            Ok(value) => Ok((value, Document(file.clone()))),
            Err(error) => Err(vec![Diagnostic::error(error.to_string()).at(Span::whole_line(file, 1))]),
        }
    }

    pub(super) fn span(&self, _keys: &[&str]) -> Span {
        Span::whole_line(&self.0, 1)
    }
}
