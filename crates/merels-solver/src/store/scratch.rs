//! A temporary folder that lasts for as long as any tables in this process have it open.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tempfile::TempDir;

use crate::error::{Error, Result};

/// A bot opens its tables again by the folder's name, and finds the folder's owner here.
static LIVE: Mutex<Vec<Weak<Scratch>>> = Mutex::new(Vec::new());

pub struct Scratch {
    folder: TempDir,
    /// The process that is to delete it: a forked one must not.
    owner: u32,
}

impl Scratch {
    pub fn new() -> Result<Arc<Scratch>> {
        let folder = tempfile::tempdir().map_err(Error::at(&std::env::temp_dir()))?;
        let scratch = Arc::new(Scratch { folder, owner: std::process::id() });
        let mut live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
        live.retain(|other| other.strong_count() > 0);
        live.push(Arc::downgrade(&scratch));
        Ok(scratch)
    }

    /// The one at `path`, if that is one.
    pub fn at(path: &Path) -> Option<Arc<Scratch>> {
        let live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
        live.iter().filter_map(Weak::upgrade).find(|scratch| scratch.path() == path)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.folder.disable_cleanup(self.owner != std::process::id());
    }
}
