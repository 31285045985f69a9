//! The log on disk. Each operation is a file, so adding one costs the same however long the log is.

use super::{StateDir, unless_damaged};
use crate::error::Result;
use crate::model::{Log, Operation};

const FOLDER: &str = "v3/log";

impl StateDir<'_> {
    /// An operation whose file is damaged is passed over.
    pub fn log(&self) -> Result<Log> {
        let mut numbers = self.operation_numbers();
        numbers.sort_unstable();
        let mut operations = Vec::new();
        for number in numbers {
            let found: Option<Operation> = unless_damaged(self.load_versioned(&file(number)))?;
            operations.extend(found.map(|operation| Operation { number, ..operation }));
        }
        Ok(Log(operations))
    }

    /// Numbers it if it is new. One that has no files is taken out of the log.
    pub fn save_operation(&self, operation: &mut Operation) -> Result<()> {
        if operation.number == 0 {
            // A listing that failed would look like an empty log, whose first operation would be overwritten.
            let listed = crate::error::if_present(self.machine.list(&self.path().join(FOLDER)));
            let names = listed.map_err(self.dir.failed(FOLDER))?.unwrap_or_default();
            operation.number = 1 + names.iter().filter_map(|it| number(&it.0)).max().unwrap_or(0);
        }
        match operation.files.is_empty() {
            true => self.dir.remove(&file(operation.number)),
            false => self.save_versioned(&file(operation.number), operation, true),
        }
    }

    fn operation_numbers(&self) -> Vec<u64> {
        self.dir.list(FOLDER).iter().filter_map(|(name, _)| number(name)).collect()
    }
}

fn file(number: u64) -> String {
    format!("{FOLDER}/{number}.json")
}

fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".json")?.parse::<u32>().ok().map(u64::from)
}
