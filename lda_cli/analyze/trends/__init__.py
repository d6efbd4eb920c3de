"""Topics over time: strength by window, rising and falling topics, regular patterns, spikes and alerts."""
