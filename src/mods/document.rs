use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::content::ron::{self, Node};
use crate::diagnostic::{Diagnostic, Span};
use crate::text_file::TextFile;

/// The positions of what a manifest or a pack says.
#[derive(Clone)]
pub(super) struct Document(Arc<Node>);

impl Document {
    pub(super) fn read<T: DeserializeOwned + JsonSchema>(
        file: &Arc<TextFile>,
    ) -> Result<(T, Document), Vec<Diagnostic>> {
        ron::read(file).map(|(value, node)| (value, Document(Arc::new(node))))
    }

    /// The entry that a chain of keys leads to, or the last one on the way that is written.
    pub(super) fn span(&self, keys: &[&str]) -> Span {
        let mut node = &*self.0;
        let mut span = Span::whole_line(&node.span.file, node.span.line());
        for key in keys {
            let Some(entry) = node.entry(key) else { break };
            node = &entry.value;
            span.range = entry.key_span.range.start..node.span.range.end;
        }
        span
    }

    /// The keys of a map, in the order written.
    pub(super) fn keys(&self, field: &str) -> Vec<String> {
        let entries = self.0.get(field).and_then(Node::entries).unwrap_or_default();
        entries.iter().map(|entry| entry.key.clone()).collect()
    }
}
