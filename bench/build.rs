//! Compiles the shim over Recast and Detour, from Debian's `librecast-dev`.

fn main() {
    let shim = "src/levels/recast/shim.cpp";
    println!("cargo::rerun-if-changed={shim}");
    #[cfg(feature = "levels")]
    {
        cc::Build::new().cpp(true).std("c++17").file(shim).compile("recast_shim");
        for library in ["Recast", "Detour", "DetourTileCache"] {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}
