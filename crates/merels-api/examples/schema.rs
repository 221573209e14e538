//! Prints the schema.

fn main() {
    println!("{:#}", merels_api::schema());
}
