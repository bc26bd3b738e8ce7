fn main() -> std::process::ExitCode {
    riftloom::cli::main()
}
