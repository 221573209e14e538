//! A process together with all that it starts.

use std::any::Any;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use process_control::{ChildExt, Control};
use process_wrap::std::{ChildWrapper, CommandWrap};

/// A process group, or a job on Windows. Killing just a wrapper script would leave its engine.
pub struct Tree(Box<dyn ChildWrapper>);

impl Tree {
    pub fn start(command: Command) -> io::Result<Tree> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Tree)
    }

    /// How its first process ended, if that does within `patience`.
    pub fn wait_for_root(&mut self, patience: Duration) -> Option<ExitStatus> {
        let root = (self.0.inner_mut() as &mut dyn Any).downcast_mut::<Child>()?;
        root.controlled().time_limit(patience).wait().ok()?;
        root.try_wait().ok()?
    }

    pub fn kill(&mut self) {
        let _already_gone = self.0.kill();
    }
}
