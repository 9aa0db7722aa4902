//! A small SOAP over JMS stack that runs the corpus from its own tests.
