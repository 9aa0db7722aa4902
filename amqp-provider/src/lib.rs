//! A JMS provider on AMQP 0-9-1.
