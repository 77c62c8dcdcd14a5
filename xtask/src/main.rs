fn main() -> std::process::ExitCode {
    standstill::cli::main()
}
