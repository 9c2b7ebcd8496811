//! Compiles the shims over Recast and Detour, from Debian's `librecast-dev`.

fn main() {
    let shims = ["src/levels/recast/shim.cpp", "src/nearby/crowd/shim.cpp"];
    shims.iter().for_each(|shim| println!("cargo::rerun-if-changed={shim}"));
    #[cfg(feature = "levels")]
    {
        cc::Build::new().cpp(true).std("c++17").files(shims).compile("recast_shim");
        for library in ["Recast", "Detour", "DetourCrowd", "DetourTileCache"] {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}
