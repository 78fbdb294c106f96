//! A client of rust-analyzer, over its standard input and output.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::project::Project;

/// rust-analyzer, with a project loaded.
pub struct LanguageServer<'a> {
    project: &'a Project,
    process: Child,
    output: BufReader<ChildStdout>,
}

impl<'a> LanguageServer<'a> {
    /// Whether there is one to start. rustup has a program of that name even where there is none.
    pub fn is_installed() -> bool {
        let version = Command::new("rust-analyzer").arg("--version").output();
        version.is_ok_and(|output| output.status.success())
    }

    /// Starts the `rust-analyzer` on the `PATH`, and waits until it has built the macros.
    pub fn start(project: &'a Project) -> Self {
        let mut command = project.command("rust-analyzer");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { project, process, output };
        let parameters = json!({
            "rootUri": server.address(""),
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        server.request("initialize", parameters);
        server.send(json!({ "method": "initialized", "params": {} }));
        let status = server.wait_for(|message| message["params"]["quiescent"] == true);
        assert_eq!(status["params"]["health"], "ok", "{status}");
        server
    }

    /// The errors and warnings in a file, as `line: message`.
    pub fn diagnostics(&mut self, file: &str) -> Vec<String> {
        let document = self.open(file, &self.text(file));
        let answer = self.ask("textDocument/diagnostic", json!({ "textDocument": document }));
        let describe = |item: &Value| {
            format!("{}: {}", item["range"]["start"]["line"].as_u64().unwrap() + 1, item["message"])
        };
        let items = answer["items"].as_array().unwrap().iter();
        items.filter(|item| item["severity"].as_u64() <= Some(2)).map(describe).collect()
    }

    /// What is offered at the `|` of `typed`, a line that is added to a file.
    pub fn completions(&mut self, file: &str, typed: &str) -> Vec<String> {
        let text = self.text(file);
        let position = json!({ "line": text.lines().count(), "character": typed.find('|') });
        let document = self.open(file, &(text + &typed.replace('|', "")));
        let parameters = json!({ "textDocument": document, "position": position });
        let answer = self.ask("textDocument/completion", parameters);
        let items = answer["items"].as_array().into_iter().flatten();
        items.map(|item| item["filterText"].as_str().unwrap().to_owned()).collect()
    }

    fn text(&self, file: &str) -> String {
        std::fs::read_to_string(self.project.folder.join(file)).unwrap()
    }

    fn address(&self, file: &str) -> String {
        format!("file://{}", self.project.folder.join(file).display())
    }

    fn open(&mut self, file: &str, text: &str) -> Value {
        let document =
            json!({ "uri": self.address(file), "languageId": "rust", "version": 0, "text": text });
        self.send(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        );
        json!({ "uri": document["uri"] })
    }

    /// Makes a request about an open document, and closes that.
    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        let closing = json!({ "textDocument": parameters["textDocument"] });
        let answer = self.request(method, parameters);
        self.send(json!({ "method": "textDocument/didClose", "params": closing }));
        answer
    }

    /// Asks again if the server gave up because a file had changed.
    fn request(&mut self, method: &str, parameters: Value) -> Value {
        const CONTENT_MODIFIED: i64 = -32801;
        const SERVER_CANCELLED: i64 = -32802;
        loop {
            self.send(json!({ "id": method, "method": method, "params": parameters }));
            let mut answer = self.wait_for(|message| message["id"] == method);
            match answer["error"]["code"].as_i64() {
                None => return answer["result"].take(),
                Some(CONTENT_MODIFIED | SERVER_CANCELLED) => {}
                Some(_) => panic!("{answer}"),
            }
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let (text, input) = (message.to_string(), self.process.stdin.as_mut().unwrap());
        write!(input, "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.receive()).find(is_wanted).unwrap()
    }

    fn receive(&mut self) -> Value {
        let lines = self.output.by_ref().lines().map(Result::unwrap);
        let header: String = lines.take_while(|line| !line.is_empty()).collect();
        let length = header.strip_prefix("Content-Length: ").expect("rust-analyzer has stopped");
        let mut body = vec![0; length.parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }
}

impl Drop for LanguageServer<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
