"""The rule sets. Each is one folder with a `rule_set` module, as `protocol.RuleSet` describes."""
