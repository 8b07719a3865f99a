import pytest

from scripts.portable.licences import LIBRARIES, LINKED_IN, TEXTS, texts_for


def test_a_library_is_known_by_its_name_on_each_system():
    names = ["pygame.libs/libSDL2_ttf-2-e6bdbc24.0.so.0.2000.1", "SDL2.dll", "libSDL2_mixer-2.0.0.dylib"]
    assert texts_for(names) == {"sdl2"}
    assert texts_for(["zlib1.dll", "libz.1.dylib", "liblz4.so.1", "python312.dll"]) == {"zlib", "lz4"}


def test_the_libraries_of_pygame_ce_and_python_3_14_are_known():
    names = ["libwavpack-1.dll", "libwebpdemux.2.0.17.dylib", "libxmp.dll", "libwinpthread-1.dll"]
    assert texts_for(names) == {"wavpack", "webp", "xmp", "mingw-w64"}
    assert texts_for(["libmpdec.so.4", "libzstd.so.1"]) == {"mpdecimal", "zstd"}


def test_a_library_with_no_known_licence_stops_the_build():
    with pytest.raises(SystemExit, match=r"libunheard\.so\.1"):
        texts_for(["SDL2.dll", "libunheard.so.1"])


def test_each_text_is_there_and_is_used():
    assert {file.stem for file in TEXTS.glob("*.txt")} == {*LIBRARIES, *LINKED_IN, "README"}
