//! Measures what each house rule is worth, and prints the text of `assets/prices.toml`.

const ENCOUNTERS: u64 = 500;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let prices = nearmiss::bench_hooks::prices(ENCOUNTERS)?;
    println!(
        "# Written by `cargo bench --no-default-features --bench prices`. See docs/lab.md.\n\n{}",
        prices.trim_end()
    );
    Ok(())
}
