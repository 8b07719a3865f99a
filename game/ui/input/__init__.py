"""From keys and gamepad buttons to actions."""
