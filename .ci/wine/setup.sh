# Rust for Windows, under wine. `.ci/platforms` sources this, with $tools set to a folder that lasts.
#
# There is no link.exe and no Windows SDK here. So programs are linked by the toolchain's rust-lld,
# with import libraries made from wine's DLLs and the few lines of C runtime beside this file.

export WINEPREFIX=$tools/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# With explorer.exe on, rustc waits for ever on a pipe that it inherits.
export WINEDLLOVERRIDES='mscoree,mshtml,explorer.exe='

# Runs a Windows program, with Rust on its path. Addresses are not randomised, as a precaution: wine 8
# needs fixed ones, and now and then fails to start a process (os error 1359).
windows() {
    env -u RUSTUP_HOME -u RUSTUP_TOOLCHAIN -u CARGO_TARGET_DIR WINEPATH='C:\rust\bin' \
        LIB='C:\lib' CARGO_HOME="${cargo_home:-C:\\cargo}" CARGO_NET_OFFLINE=true RUST_BACKTRACE=0 \
        CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER="${linker:-rust-lld}" setarch -R wine "$@"
}

set_up_wine() (
    here=$kit/.ci/wine drive=$WINEPREFIX/drive_c
    [ ! -e "$drive/ready" ] || return 0
    wineboot --init
    wine winecfg -v win10
    mkdir -p "$drive/lib" "$drive/linker"
    ln -sfn "$tools/windows/Library" "$drive/rust"
    cd "$drive/lib"
    for name in kernel32 ntdll userenv ws2_32 dbghelp advapi32 bcrypt user32 shell32 ole32 ucrtbase; do
        pattern='^[A-Za-z_][A-Za-z0-9_]*$'
        [ $name != ntdll ] || pattern='^(Nt|Rtl)[A-Za-z0-9_]*$'
        {
            printf 'LIBRARY %s.dll\nEXPORTS\n' $name
            llvm-readobj --coff-exports "$(dpkg -L libwine | grep "x86_64-windows/$name.dll$")" |
                awk '$1 == "Name:" { print $2 }' | grep -E "$pattern" | grep -vx -e __chkstk -e _fltused
        } >$name.def
        llvm-dlltool -m i386:x86-64 -d $name.def -l $name.lib
    done
    for name in crt crt_common prng; do
        llvm-mc -triple x86_64-pc-windows-msvc -filetype=obj "$here/$name.s" -o $name.obj
    done
    llvm-lib /out:msvcrt.lib crt.obj crt_common.obj ucrtbase.lib
    # Some crates name these libraries, and use nothing from them.
    for name in legacy_stdio_definitions cfgmgr32 gdi32 msimg32 opengl32 synchronization winspool; do
        llvm-lib /out:$name.lib prng.obj
    done
    "$(rustc --print sysroot)"/lib/rustlib/*-linux-gnu/bin/rust-lld -flavor link /dll /noentry /export:ProcessPrng \
        prng.obj advapi32.lib /implib:prng.lib "/out:$drive/windows/system32/bcryptprimitives.dll"
    cp "$drive"/rust/lib/rustlib/x86_64-pc-windows-msvc/bin/rust-lld.exe "$drive/linker/real-lld.exe"
    cp "$here/linger.rs" .
    windows rustc.exe -Clinker=rust-lld --edition=2024 linger.rs -o 'C:\linker\rust-lld.exe'
    touch "$drive/ready"
)
