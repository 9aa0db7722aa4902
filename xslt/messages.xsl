<?xml version="1.0" encoding="UTF-8"?>
<!--
  The expected messages of an operation. They say only what the WSDL decides: a header that it does not give is left
  out, as is one whose value is invalid, and a name in JNDI may stand for any destination.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- The context is the operation. A pattern other than "request" and "one-way" is outside the standard. -->
  <xsl:template name="operation">
    <xsl:param name="facts"/>
    <xsl:param name="pattern"/>
    <xsl:param name="action"/>
    <xsl:param name="action-is-optional" select="false()"/>
    <xsl:param name="faults"/>
    <xsl:if test="$pattern = 'request' or $pattern = 'one-way'">
      <operation name="{normalize-space(@name)}">
        <xsl:element name="{$pattern}">
          <headers>
            <JMSDestination>
              <xsl:call-template name="destination"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
            </JMSDestination>
            <JMSReplyTo>
              <xsl:if test="$pattern = 'one-way'"><absent/></xsl:if>
              <xsl:if test="$pattern = 'request'">
                <xsl:call-template name="reply-to"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
              </xsl:if>
            </JMSReplyTo>
            <xsl:call-template name="send-options"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
          </headers>
          <properties>
            <xsl:call-template name="properties"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
            <xsl:if test="contains($facts, concat($fact, 'targetService', $field))">
              <property name="SOAPJMS_targetService">
                <xsl:call-template name="content">
                  <xsl:with-param name="facts" select="$facts"/>
                  <xsl:with-param name="name" select="'targetService'"/>
                </xsl:call-template>
              </property>
            </xsl:if>
            <xsl:if test="string($action)">
              <property name="SOAPJMS_soapAction">
                <xsl:choose>
                  <xsl:when test="$action-is-optional">
                    <one-of><value><xsl:value-of select="$action"/></value><absent/></one-of>
                  </xsl:when>
                  <xsl:otherwise><xsl:value-of select="$action"/></xsl:otherwise>
                </xsl:choose>
              </property>
            </xsl:if>
          </properties>
          <xsl:call-template name="body"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
          <context>
            <xsl:call-template name="settings"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
            <xsl:if test="string($action) and not($action-is-optional)">
              <setting name="soapAction" from="binding"><xsl:value-of select="$action"/></setting>
            </xsl:if>
          </context>
        </xsl:element>
        <xsl:if test="$pattern = 'request'">
          <xsl:call-template name="response"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
          <xsl:for-each select="$faults">
            <fault name="{substring(normalize-space(), string-length(substring-before(normalize-space(), ':')) + 1 + contains(., ':'))}">
              <xsl:call-template name="response">
                <xsl:with-param name="facts" select="$facts"/>
                <xsl:with-param name="is-fault" select="true()"/>
              </xsl:call-template>
            </fault>
          </xsl:for-each>
        </xsl:if>
      </operation>
    </xsl:if>
  </xsl:template>

  <xsl:template name="response">
    <xsl:param name="facts"/>
    <xsl:param name="is-fault" select="false()"/>
    <response>
      <headers>
        <JMSDestination>
          <xsl:call-template name="reply-to"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
        </JMSDestination>
        <JMSCorrelationID><one-of><request-correlation-id/><request-message-id/></one-of></JMSCorrelationID>
      </headers>
      <properties>
        <xsl:call-template name="properties"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
        <property name="SOAPJMS_isFault" type="boolean"><xsl:value-of select="$is-fault"/></property>
      </properties>
      <xsl:call-template name="body"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
    </response>
  </xsl:template>

  <!-- The destination that the fact of this name stands for. By default it is of the kind that the variant says. -->
  <xsl:template name="destination">
    <xsl:param name="facts"/>
    <xsl:param name="name" select="'destination'"/>
    <xsl:param name="kind"/>
    <xsl:variable name="variant" select="substring-before(substring-after($facts, concat($fact, 'variant', $field, $field)), $fact)"/>
    <xsl:variable name="value">
      <xsl:call-template name="value">
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="name" select="$name"/>
      </xsl:call-template>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="($variant = 'queue' or $variant = 'topic') and string($value)">
        <xsl:call-template name="content">
          <xsl:with-param name="facts" select="$facts"/>
          <xsl:with-param name="name" select="$name"/>
          <xsl:with-param name="prefix">
            <xsl:value-of select="$kind"/>
            <xsl:if test="not($kind)"><xsl:value-of select="$variant"/></xsl:if>
            <xsl:text>://</xsl:text>
          </xsl:with-param>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise><any/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- A replyToName from any source beats a topicReplyToName. -->
  <xsl:template name="reply-to">
    <xsl:param name="facts"/>
    <xsl:choose>
      <xsl:when test="contains($facts, concat($fact, 'replyToName', $field))">
        <xsl:call-template name="destination">
          <xsl:with-param name="facts" select="$facts"/>
          <xsl:with-param name="name" select="'replyToName'"/>
          <xsl:with-param name="kind" select="'queue'"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise>
        <xsl:call-template name="destination">
          <xsl:with-param name="facts" select="$facts"/>
          <xsl:with-param name="name" select="'topicReplyToName'"/>
          <xsl:with-param name="kind" select="'topic'"/>
        </xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="send-options">
    <xsl:param name="facts"/>
    <xsl:variable name="mode">
      <xsl:call-template name="value">
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="name" select="'deliveryMode'"/>
      </xsl:call-template>
    </xsl:variable>
    <xsl:variable name="priority">
      <xsl:call-template name="value">
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="name" select="'priority'"/>
      </xsl:call-template>
    </xsl:variable>
    <xsl:variable name="life">
      <xsl:call-template name="value">
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="name" select="'timeToLive'"/>
      </xsl:call-template>
    </xsl:variable>
    <xsl:if test="$mode = 'PERSISTENT' or $mode = 'NON_PERSISTENT'">
      <JMSDeliveryMode><xsl:value-of select="$mode"/></JMSDeliveryMode>
    </xsl:if>
    <xsl:if test="not(translate($priority, '0123456789', '')) and number($priority) &lt;= 9">
      <JMSPriority><xsl:value-of select="number($priority)"/></JMSPriority>
    </xsl:if>
    <!-- A long has more digits than a number of XPath, so the largest is compared in two parts. -->
    <xsl:variable name="high" select="number(concat('0', substring($life, 1, string-length($life) - 9)))"/>
    <xsl:if test="string($life) and not(translate($life, '0123456789', '')) and ($high &lt; 9223372036
                  or $high = 9223372036 and substring($life, string-length($life) - 8) &lt;= 854775807)">
      <time-to-live><xsl:value-of select="$life"/></time-to-live>
    </xsl:if>
  </xsl:template>

  <!-- Those of every message. A client may drop any parameter from the request URI, and may add attachments. -->
  <xsl:template name="properties">
    <xsl:param name="facts"/>
    <xsl:variable name="uri" select="substring-before(substring-after($facts, concat($fact, 'request-uri', $field, $field)), $fact)"/>
    <property name="SOAPJMS_bindingVersion">1.0</property>
    <property name="SOAPJMS_contentType">
      <one-of>
        <xsl:choose>
          <xsl:when test="contains($facts, concat($fact, 'soap-version', $field, $field, '1.1'))"><value>text/xml</value></xsl:when>
          <xsl:otherwise><value>application/soap+xml</value></xsl:otherwise>
        </xsl:choose>
        <value>multipart/related</value>
      </one-of>
    </property>
    <property name="SOAPJMS_requestURI">
      <xsl:value-of select="$uri"/>
      <xsl:if test="not($uri)"><any/></xsl:if>
    </property>
  </xsl:template>

  <xsl:template name="body">
    <xsl:param name="facts"/>
    <body>
      <soap-version>
        <xsl:call-template name="value">
          <xsl:with-param name="facts" select="$facts"/>
          <xsl:with-param name="name" select="'soap-version'"/>
        </xsl:call-template>
      </soap-version>
    </body>
  </xsl:template>
</xsl:stylesheet>
