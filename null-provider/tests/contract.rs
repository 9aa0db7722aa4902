//! The null provider keeps the provider contract.

testkit::provider_contract!(sjms_null_provider::NullProvider::default());
