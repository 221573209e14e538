//! Writes `merels.h`, and C#'s declarations and enums, from the Rust source: into `bindings/c`,
//! or into the folder that is given, for comparing.

mod enums;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let out = std::env::args_os().nth(1).map_or(source.clone(), PathBuf::from);
    fs::create_dir_all(out.join("csharp/Merels"))?;

    let config = cbindgen::Config::from_file(source.join("cbindgen.toml"))?;
    let header = cbindgen::Builder::new().with_config(config).with_src(source.join("src/lib.rs"));
    header.generate()?.write_to_file(out.join("include/merels.h"));

    let files = fs::read_dir(source.join("src"))?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    let sources = files.iter().map(fs::read_to_string).collect::<std::io::Result<String>>()?;
    fs::write(out.join("csharp/Merels/Enums.g.cs"), enums::csharp(&sources)?)?;
    let declarations = out.join("csharp/Merels/NativeMethods.g.cs");
    files
        .iter()
        .fold(csbindgen::Builder::default(), |builder, file| builder.input_extern_file(file))
        .csharp_namespace("Merels")
        // On Windows, merels.dll would be the same file as the assembly Merels.dll.
        .csharp_dll_name("libmerels")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR || __IOS__", "__Internal")
        .csharp_use_nint_types(false)
        .csharp_generate_const_filter(|name| name.starts_with("MERELS_"))
        .generate_csharp_file(&declarations)?;
    // csbindgen keeps the prefix of Rust's raw identifiers.
    Ok(fs::write(&declarations, fs::read_to_string(&declarations)?.replace("r#", ""))?)
}
