//! The `nearmiss` program.

fn main() -> std::process::ExitCode {
    nearmiss::main()
}
