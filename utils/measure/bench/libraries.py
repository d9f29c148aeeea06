"""The benchmark's libraries, and how Debian 12's sources of each compile."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    """All fields but `prepare` are words separated by spaces."""

    package: str
    # Patterns from the root of the source package.
    sources: str
    exclude: str = ""
    flags: str = ""
    # A shell command that generates headers.
    prepare: str = "true"
    # By default, the newest version that this machine's release has.
    suite: str = ""
    version: str = ""


CMAKE = "cmake -S . -B generated -DCMAKE_C_COMPILER=clang-22"

SETS = {
    "main": [
        Library("zlib", "*.c", flags="-D_LARGEFILE64_SOURCE=1 -DHAVE_HIDDEN "
                "-DHAVE_UNISTD_H -DHAVE_STDARG_H"),
        Library("lua5.4", "src/*.c", flags="-DLUA_COMPAT_5_3 -DLUA_USE_LINUX",
                prepare="echo '#define DEB_HOST_MULTIARCH \"\"' "
                "> src/lua5.4-deb-multiarch.h"),
        Library("libpng1.6", "png*.c", "pngtest.c",
                prepare="cp scripts/pnglibconf.h.prebuilt pnglibconf.h"),
        Library("tinyxml2", "tinyxml2.cpp"),
        Library("leveldb", "db/*.cc table/*.cc util/*.cc helpers/*/*.cc",
                "*_test.cc testutil.cc env_windows.cc leveldbutil.cc",
                "-std=c++11 -fno-exceptions -fno-rtti -I. -Iinclude "
                "-DLEVELDB_PLATFORM_POSIX -DHAVE_FDATASYNC -DHAVE_O_CLOEXEC"),
    ],
    # Never profiled or tuned for.
    "holdout": [
        Library("freetype", "src/base/ftbase.c src/base/ftglyph.c "
                "src/base/ftbitmap.c src/base/ftstroke.c src/*/autofit.c "
                "src/*/bdf.c src/*/ftcache.c src/*/cff.c src/*/type1cid.c "
                "src/*/pcf.c src/*/pfr.c src/*/psaux.c src/*/pshinter.c "
                "src/*/raster.c src/*/sdf.c src/*/sfnt.c src/*/smooth.c "
                "src/*/truetype.c src/*/type1.c src/*/type42.c src/*/winfnt.c",
                flags="-Iinclude -DFT2_BUILD_LIBRARY"),
        Library("yaml-cpp", "src/*.cpp", flags="-Iinclude"),
        Library("libyaml", "src/*.c",
                flags="-Iinclude -Igenerated/include -DHAVE_CONFIG_H",
                prepare=f"{CMAKE} -DBUILD_TESTING=OFF"),
    ],
    # The same, for cost alone.
    "unprofiled": [
        Library("libarchive", "libarchive/*.c", "*_windows.c",
                "-Igenerated -DHAVE_CONFIG_H",
                f"{CMAKE} -DENABLE_TEST=OFF -DENABLE_LIBXML2=OFF "
                "-DENABLE_OPENSSL=OFF"),
        Library("libuv1", "src/*.c src/unix/*.c",
                "aix*.c *bsd*.c cygwin.c darwin*.c fsevents.c haiku.c hurd.c "
                "ibmi.c kqueue.c no-*.c os390*.c posix-*.c qnx.c sunos.c "
                "random-getentropy.c sysinfo-*.c",
                "-Iinclude -Isrc -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64"),
        Library("libgit2", "src/libgit2/*.c src/util/*.c",
                flags="-Iinclude -Isrc/libgit2 -Isrc/util -Igenerated/src "
                "-Igenerated/src/util -Igenerated/include -D_GNU_SOURCE",
                prepare=f"{CMAKE} -DBUILD_TESTS=OFF -DUSE_HTTPS=OFF "
                "-DUSE_SSH=OFF -DREGEX_BACKEND=regcomp "
                "-DUSE_HTTP_PARSER=system"),
        Library("nlohmann-json3", "tests/src/unit-algorithms.cpp "
                "tests/src/unit-json_pointer.cpp tests/src/unit-udt.cpp",
                flags="-std=c++17 -Iinclude -Itests/thirdparty/doctest"),
        Library("spdlog", "src/*.cpp example/example.cpp",
                flags="-std=c++17 -Iinclude -DSPDLOG_COMPILED_LIB "
                "-DSPDLOG_FMT_EXTERNAL"),
    ],
    "wide": [
        Library("bzip2", "*.c", "dlltest.c mk251.c spewG.c unzcrash.c",
                "-D_FILE_OFFSET_BITS=64"),
        Library("pugixml", "src/*.cpp"),
        Library("sqlite3", "sqlite3.c",
                prepare="./configure --disable-tcl && make sqlite3.c"),
        Library("libzstd", "lib/*/*.c"),
        Library("libxml2", "*.c", "run*.c test*.c trio*.c xzlib.c",
                "-Iinclude -Igenerated",
                f"{CMAKE} -DLIBXML2_WITH_PYTHON=OFF -DLIBXML2_WITH_LZMA=OFF "
                "-DLIBXML2_WITH_TESTS=OFF"),
        Library("libjpeg-turbo", "j*.c",
                "*ext.c jdcol565.c jdmrg565.c jstdhuff.c jcstest.c",
                "-Igenerated", f"{CMAKE} -DWITH_SIMD=OFF"),
        Library("icu", "source/common/*.cpp",
                flags="-Isource/common -DU_COMMON_IMPLEMENTATION"),
        Library("bullet", "src/bt*All.cpp src/BulletSoftBody/*.cpp",
                flags="-Isrc"),
        Library("box2d", "src/*/*.cpp", flags="-Iinclude -Isrc"),
        Library("re2", "re2/*.cc util/rune.cc util/strutil.cc", flags="-I."),
    ],
    "more": [
        Library("libwebp", "src/*/*.c", flags="-I."),
        Library("brotli", "c/common/*.c c/dec/*.c c/enc/*.c",
                flags="-Ic/include"),
        Library("lz4", "lib/*.c"),
        Library("giflib", "*.c"),
        Library("libgsm", "src/*.c", flags="-Iinc"),
        Library("libjsoncpp", "src/lib_json/*.cpp", flags="-Iinclude"),
        Library("snappy", "snappy.cc snappy-c.cc snappy-s*.cc",
                flags="-Igenerated -DHAVE_CONFIG_H",
                prepare=f"{CMAKE} -DSNAPPY_BUILD_TESTS=OFF "
                "-DSNAPPY_BUILD_BENCHMARKS=OFF"),
        Library("double-conversion", "double-conversion/*.cc", flags="-I."),
        Library("soundtouch", "source/SoundTouch/*.cpp", flags="-Iinclude"),
        Library("recastnavigation", "Recast/Source/*.cpp Detour/Source/*.cpp",
                flags="-IRecast/Include -IDetour/Include"),
    ],
}
