#!/usr/bin/env bash
# CPack's archive and Debian package hold a command that runs, and the package names its needs.
# shellcheck source=tests/system/common.sh
source "$(dirname -- "$0")/common.sh"

pack() {
    # Naming the component keeps the build folder's own install_manifest.txt as it is.
    quietly cpack --config "$build_dir/CPackConfig.cmake" -G "$1" -B "$scratch" \
        -D CPACK_INSTALL_CMAKE_PROJECTS="$build_dir;citybake;citybake;/"
}

pack TGZ
mkdir archive
tar -xf citybake-*.tar.gz -C archive --strip-components=1
citybake=archive/bin/citybake bake_walled_floor
[[ -f archive/include/citybake/citybake.h ]] || fail "the archive has no headers"

command -v dpkg-shlibdeps >/dev/null || skip "the archive works, but a .deb needs dpkg-shlibdeps"
pack DEB
dpkg-deb --extract citybake_*.deb deb
citybake=deb/usr/bin/citybake bake_walled_floor
dpkg-deb --field citybake_*.deb Depends >depends
for package in libc6 libgomp1 liblz4-1 libcjson1 libassimp libmeshoptimizer libstb0 librecast1 \
    libembree librecast-dev liblz4-dev; do
    contains depends "$package"
done
if grep cmocka depends; then
    fail "the package needs a library of the tests"
fi
