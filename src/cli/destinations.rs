//! The files that `sim` and `merge` write. They are checked first, so that a slip does not cost a long batch.

use std::path::Path;

use super::batch::Batch;
use super::output::Failure;
use crate::diagnostic::Diagnostic;
use crate::paths;

#[derive(Clone, Copy)]
pub struct Destinations<'a> {
    pub results: Option<&'a Path>,
    pub page: Option<&'a Path>,
}

impl Destinations<'_> {
    pub fn check(self) -> Result<Self, Failure> {
        let mut files = Vec::new();
        for path in self.results.into_iter().chain(self.page) {
            files.push(paths::try_writing(path).map_err(Diagnostic::unwritten(path))?);
        }
        let is_one_file = matches!(&files[..], [results, page] if results == page);
        if let Some(page) = self.page.filter(|page| is_one_file || Batch::read(page).is_ok()) {
            let error = Diagnostic::error(format!("the page would replace the results in {}", page.display()));
            return Err(Failure::Usage(error.help("give `--report` a file of its own, such as report.html")));
        }
        Ok(self)
    }

    /// Each is tried, whatever became of the other.
    pub fn write(self, batch: &Batch) -> Vec<Diagnostic> {
        let results = self.results.map(|path| (path, batch.to_text()));
        let files = results.into_iter().chain(self.page.map(|path| (path, batch.page())));
        files
            .filter_map(|(path, text)| paths::write_atomic(path, text).map_err(Diagnostic::unwritten(path)).err())
            .collect()
    }
}
