"""`regsim cache`: shows or empties the folder of compiled code."""

from regsim.codegen import store
from regsim.errors import UsageError


def cache(clear: bool) -> str:
    folder = store.folder()
    try:
        if clear:
            store.trim(0)
        sizes = [size for _, size in store.entries()]
        is_refused = folder.exists() and not store.is_private(folder.stat())
    except OSError as error:
        raise UsageError(f"cannot {'clear' if clear else 'read'} the cache in {folder}: {error.strerror}") from error
    rows = [
        f"Folder:  {folder}",
        f"Entries: {len(sizes):,}",
        f"Size:    {sum(sizes) / 2**20:.1f} MiB, of at most {store.MOST_BYTES >> 20} MiB",
    ]
    if is_refused:
        rows.append(
            "This folder is not used, because another user can write to it. Remove it, or set REGSIM_CACHE_DIR."
        )
    return "\n".join(rows)
