import sys
from importlib.util import module_from_spec, spec_from_file_location

import numba
import pytest

from tables.simulator.compiling import compiled


@pytest.mark.parametrize("kind", ["nbi", "nbc"], ids=["index", "code"])
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    source = tmp_path / "doubling.py"
    source.write_text("def double(n): return 2 * n")
    spec = spec_from_file_location("doubling", source)
    monkeypatch.setitem(sys.modules, "doubling", module := module_from_spec(spec))
    spec.loader.exec_module(module)

    def is_found_in_cache():
        double = compiled(module.double)
        assert double(21) == 42
        return bool(double.stats.cache_hits)

    assert [is_found_in_cache(), is_found_in_cache()] == [False, True]
    [stored] = tmp_path.rglob(f"*.{kind}")
    whole = stored.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2], bytes(len(whole))):
        stored.write_bytes(damaged)
        assert [is_found_in_cache(), is_found_in_cache()] == [False, True]
