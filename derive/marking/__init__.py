"""An answer's claims against the solution: verdicts, named mistakes and a score."""
