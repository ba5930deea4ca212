//! `golf check --watch`

use std::fs::{self, File};
use std::process::Child;

use crate::sandbox::{GOLF, Sandbox, eventually};

pub(crate) struct KilledOnDrop(pub(crate) Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn every_kind_of_save_is_judged() {
    let sandbox = Sandbox::double();
    sandbox.write("a.rs", "|n| n * 2");
    let log = File::create(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(&GOLF, &["check", "c", "a.rs", "--watch"]);
    command.stderr(log.try_clone().unwrap()).stdout(log);
    let _golf = KilledOnDrop(command.spawn().unwrap());
    let wait_for = |part| eventually(|| sandbox.read("log").contains(part));
    wait_for("pass  a.rs  9 bytes, ");

    sandbox.write("a.rs", "|n|n*2");
    wait_for("pass  a.rs  6 bytes (-3)");

    sandbox.write("a.rs~", "|n|n*2+1");
    fs::rename(sandbox.path("a.rs~"), sandbox.path("a.rs")).unwrap();
    wait_for("wrong-answer  a.rs  8 bytes (+2)");

    sandbox.write("a.rs", b"\xff\xfe");
    wait_for("not UTF-8");

    fs::remove_file(sandbox.path("a.rs")).unwrap();
    sandbox.write("a.rs", "|n|n*2+0");
    wait_for("pass  a.rs  8 bytes (no change)");
}
