"""Files, typed text and Python values, read into exact problems. No text is ever run as code."""
