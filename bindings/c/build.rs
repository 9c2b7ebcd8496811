//! Names the shared library, so that programs find it wherever it is installed.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let arguments = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // It must not be unloaded, since parallel work leaves threads that run its code.
        Ok("linux" | "android") => "-Wl,-soname,libunderfoot_c.so,-z,nodelete",
        Ok("macos" | "ios") => "-Wl,-install_name,@rpath/libunderfoot_c.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib={arguments}");
}
