//! A program that runs while its sources are edited.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::project::Project;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The program of `live/`, or another that takes its place.
pub struct Running {
    child: Child,
    answers: Receiver<String>,
    messages: Receiver<String>,
}

impl Running {
    /// Builds the program.
    pub fn build(project: &Project) {
        project.run(project.cargo("build --bin live"));
    }

    /// Starts what was built last, without Cargo and in another folder than its sources'.
    pub fn start() -> Self {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug/live");
        let mut command = Command::new(program);
        command.current_dir(env!("CARGO_TARGET_TMPDIR")).env_remove("OUT_DIR");
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let (answers, messages) = (lines(child.stdout.take()), lines(child.stderr.take()));
        Self { child, answers, messages }
    }

    /// The answer to a request.
    #[track_caller]
    pub fn ask(&mut self, request: &str) -> String {
        let _ = writeln!(self.child.stdin.as_mut().unwrap(), "{request}");
        match self.answers.recv_timeout(PATIENCE) {
            Ok(answer) => answer,
            Err(_) => {
                panic!("no answer to `{request}`: {:#?}", Vec::from_iter(self.messages.try_iter()))
            }
        }
    }

    /// What the program prints about the last edit, up to its verdict.
    #[track_caller]
    pub fn verdict(&mut self) -> String {
        let mut text = String::new();
        loop {
            let Ok(line) = self.messages.recv_timeout(PATIENCE) else {
                panic!("no verdict after:\n{text}")
            };
            text += &line;
            if ["reloaded ", "not reloaded: ", "up to date again: "]
                .iter()
                .any(|start| line.starts_with(start))
            {
                return text;
            }
            text.push('\n');
        }
    }

    /// Ends the program, and fails if it had anything more to say, as it would of a pipeline that it leaks.
    #[track_caller]
    pub fn finish(mut self) {
        drop(self.child.stdin.take());
        let rest: Vec<_> = self.answers.iter().chain(&self.messages).collect();
        assert!(self.child.wait().unwrap().success() && rest.is_empty(), "{rest:#?}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn lines(stream: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let lines = BufReader::new(stream.unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || lines.into_iter().try_for_each(|line| sender.send(line)));
    receiver
}
