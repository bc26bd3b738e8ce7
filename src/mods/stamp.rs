//! Tells that a file on disk is as it was, without reading it.

use std::fs::Metadata;
use std::time::SystemTime;

/// It holds the time of the file's last change of any sort, which no program can set back as it can the time of the
/// last write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    file: (u64, u64),
    bytes: u64,
    written: SystemTime,
    changed: SystemTime,
}

impl Stamp {
    /// `None` if the file changed so lately that another edit could be given the same time.
    #[cfg(unix)]
    pub(super) fn of(about: &Metadata, now: SystemTime) -> Option<Stamp> {
        use std::os::unix::fs::MetadataExt;
        use std::time::Duration;

        /// FAT's clock, the coarsest, ticks every two seconds.
        const LONGER_THAN_A_TICK: Duration = Duration::from_secs(3);

        let since_epoch = Duration::new(about.ctime().try_into().ok()?, about.ctime_nsec().try_into().ok()?);
        let (written, changed) = (about.modified().ok()?, SystemTime::UNIX_EPOCH.checked_add(since_epoch)?);
        let stamp = Stamp { file: (about.dev(), about.ino()), bytes: about.len(), written, changed };
        (now.duration_since(written.max(changed)).ok()? > LONGER_THAN_A_TICK).then_some(stamp)
    }

    /// Other systems offer no such time.
    #[cfg(not(unix))]
    pub(super) fn of(_: &Metadata, _: SystemTime) -> Option<Stamp> {
        None
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_edit_that_keeps_the_size_and_the_time_of_writing_changes_the_stamp() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let stamp = |later| Stamp::of(&file.as_file().metadata().unwrap(), SystemTime::now() + later);
        let write = |text: &[u8]| {
            file.reopen().unwrap().write_all(text).unwrap();
            file.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        };
        write(b"one");
        assert_eq!(stamp(Duration::ZERO), None);
        let first = stamp(Duration::from_secs(60)).unwrap();
        // Until the file system's clock has ticked.
        let differs = |_| {
            write(b"two");
            std::thread::sleep(Duration::from_millis(1));
            stamp(Duration::from_secs(60)) != Some(first)
        };
        assert!((0..3000).any(differs));
    }
}
