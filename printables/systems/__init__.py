"""Each rule set's `prints(job) -> Prints`: the documents of its kit."""
