"""What requests and responses hold. The pages' client is generated from these."""
