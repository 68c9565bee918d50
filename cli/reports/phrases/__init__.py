"""The words for records, summaries and rules, for the text report and the page alike."""
