"""The only code that formats: terminal text, JSON and the report formats."""
