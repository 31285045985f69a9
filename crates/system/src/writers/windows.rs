//! Windows lists no open files, but refuses to open one for a reader who would exclude its writers.

use std::fs::OpenOptions;
use std::io::ErrorKind;
use std::os::windows::fs::OpenOptionsExt;

use camino::Utf8Path;

use crate::literal;

const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
const SHARING_VIOLATION: i32 = 32;

#[derive(Debug)]
pub struct Writers;

impl Writers {
    pub fn below(_root: &Utf8Path) -> Self {
        Self
    }

    pub fn have_open(&self, file: &Utf8Path) -> Option<bool> {
        match OpenOptions::new().read(true).share_mode(SHARE_READ_AND_DELETE).open(&*literal(file))
        {
            Ok(_) => Some(false),
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Some(true),
            Err(error) => (error.kind() == ErrorKind::NotFound).then_some(false),
        }
    }
}
