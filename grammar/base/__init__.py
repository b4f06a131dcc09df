"""What every stage shares: source text and spans, diagnostics, bits of English, and limits."""
