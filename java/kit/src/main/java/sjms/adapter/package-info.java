/** Puts a Java client or service under test: {@link sjms.adapter.Adapter} speaks the adapter protocol for it. */
package sjms.adapter;
