"""The page for students: `server` → `app` → a process of `workers` → one of the `jobs`."""
