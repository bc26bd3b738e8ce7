fn main() -> std::process::ExitCode {
    riftloom::main()
}
