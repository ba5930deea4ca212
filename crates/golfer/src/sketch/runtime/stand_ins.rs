//! Takes the place of `std` in a sketch, so that its input comes from the case, and its output is compared
//! as it is printed.

pub use ::std::*;

pub mod env {
    pub use ::std::env::*;

    pub type Args = ::std::vec::IntoIter<String>;

    pub fn args() -> Args {
        let arguments = super::super::rerun::state().case.arguments.iter();
        let arguments = arguments.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Vec::from_iter(["code".into()].into_iter().chain(arguments)).into_iter()
    }
}

pub mod process {
    pub use ::std::process::*;

    pub fn exit(_: i32) -> ! {
        super::super::rerun::exit()
    }
}

pub mod io {
    pub use ::std::io::*;

    use super::super::rerun::{print, state};

    pub struct Stdin;
    pub struct Stdout;

    pub fn stdin() -> Stdin {
        Stdin
    }

    pub fn stdout() -> Stdout {
        Stdout
    }

    impl Stdin {
        pub fn lock(&self) -> Self {
            Self
        }

        pub fn lines(self) -> Lines<Self> {
            BufRead::lines(self)
        }

        pub fn read_line(&self, line: &mut String) -> Result<usize> {
            BufRead::read_line(&mut Self, line)
        }
    }

    impl Read for Stdin {
        fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
            state().case.input.read(buffer)
        }
    }

    impl BufRead for Stdin {
        fn fill_buf(&mut self) -> Result<&[u8]> {
            Ok(state().case.input)
        }

        fn consume(&mut self, count: usize) {
            state().case.input.consume(count);
        }
    }

    impl Stdout {
        pub fn lock(&self) -> Self {
            Self
        }

        pub fn print(text: ::std::fmt::Arguments) {
            _ = ::std::fmt::write(&mut Formatted, text);
        }
    }

    impl Write for Stdout {
        fn write(&mut self, bytes: &[u8]) -> Result<usize> {
            print(bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> Result<()> {
            Ok(())
        }
    }

    struct Formatted;

    impl ::std::fmt::Write for Formatted {
        fn write_str(&mut self, text: &str) -> ::std::fmt::Result {
            print(text.as_bytes());
            Ok(())
        }
    }
}
