"""A pretrained sentence encoder in ONNX, which turns a word in its sentence into vectors."""
