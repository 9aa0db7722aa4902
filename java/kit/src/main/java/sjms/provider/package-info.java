/**
 * The null provider: JMS and JNDI whose messages pass through the harness, with no broker.
 *
 * <p>A SOAP stack is given {@link sjms.provider.NullConnectionFactory} or {@link sjms.provider.NullContextFactory}.
 * Both work only while an {@link sjms.adapter.Adapter} runs a case, and what they create lasts for that case.
 */
package sjms.provider;
