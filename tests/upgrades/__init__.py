"""Sites as past versions left them, which every later version must open whole."""
