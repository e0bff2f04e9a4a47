#!/usr/bin/env bash
# Makes the archives of this folder with the real programs: 7-Zip, xz, bzip2, tar and zip.
# Each holds work.txt as the second step of `sorting`.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT
rm -f "$here"/*.{7z,zip,xz,bz2,txz,tbz2}
cd "$work"
mkdir -p été/src été/empty linked
cp "$here/work.txt" été/src/s02_sort_heures.rs
touch été/nothing.txt
ln -s ../été/src/s02_sort_heures.rs linked/

seven() { 7zz a -bso0 -snl "${@:2}" "$here/$1" été; }
seven default.7z
seven ultra.7z -mx=9 -mf=BCJ2
seven not-solid.7z -ms=off
for method in LZMA PPMd BZip2 Deflate Copy; do seven "$method.7z" "-m0=$method"; done
for method in LZMA XZ BZip2; do seven "$method.zip" "-mm=$method"; done
tar -c --owner=0 --group=0 été >work.tar
xz -9 <work.tar >"$here/best.tar.xz"
xz --check=sha256 --block-size=2000 <work.tar >"$here/blocks.txz"
bzip2 <work.tar >"$here/best.tar.bz2"
bzip2 -1 <work.tar >"$here/fast.tbz2"

seven locked.7z -psecret
seven locked-names.7z -psecret -mhe=on
seven locked-aes.zip -psecret -mem=AES256
seven locked-lzma.zip -psecret -mm=LZMA
zip -qr -P secret "$here/locked-old.zip" été
7zz a -bso0 -snl "$here/link.7z" linked
