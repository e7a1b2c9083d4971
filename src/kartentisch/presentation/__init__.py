"""What the three interfaces share: wording, typed answers, set-up, pacing and the coach."""
