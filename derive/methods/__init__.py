"""Ways of working a problem. Each yields steps: audited mathematics, with no words."""
