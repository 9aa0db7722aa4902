<?xml version="1.0" encoding="UTF-8"?>
<!--
  What is known of a port, and which source wins.

  XSLT 1.0 cannot search a tree of its own making, so the facts are one string. Each is $fact, a name, $field, its
  source, $field and a value. Of those with one name the last counts, which settles both precedence and a repeated
  parameter. Settings have a source; the address and the SOAP version have none.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:soapjms="http://www.w3.org/2010/soapjms/" exclude-result-prefixes="soapjms">
  <xsl:include href="text.xsl"/>

  <!-- Noncharacters, which Unicode keeps for just such use. -->
  <xsl:variable name="fact" select="'&#xFDD0;'"/>
  <xsl:variable name="field" select="'&#xFDD1;'"/>

  <xsl:variable name="standard" select="concat(' deliveryMode priority timeToLive replyToName topicReplyToName',
                                               ' jndiConnectionFactoryName jndiInitialContextFactory jndiURL ')"/>

  <xsl:template match="soapjms:*" mode="fact">
    <xsl:param name="from"/>
    <xsl:choose>
      <xsl:when test="self::soapjms:jndiContextParameter[normalize-space(@name) and @value]">
        <xsl:value-of select="concat($fact, 'jndi-', normalize-space(@name), $field, $from, $field, @value)"/>
      </xsl:when>
      <!-- XML Schema lets a number have a plus sign, and a URI does not. -->
      <xsl:when test="(self::soapjms:priority or self::soapjms:timeToLive) and starts-with(normalize-space(), '+')">
        <xsl:value-of select="concat($fact, local-name(), $field, $from, $field, substring(normalize-space(), 2))"/>
      </xsl:when>
      <xsl:when test="contains($standard, concat(' ', local-name(), ' '))">
        <xsl:value-of select="concat($fact, local-name(), $field, $from, $field)"/>
        <xsl:call-template name="trim"><xsl:with-param name="text" select="string()"/></xsl:call-template>
      </xsl:when>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="address-facts">
    <xsl:param name="address"/>
    <xsl:variable name="base" select="substring-before(concat($address, '?'), '?')"/>
    <xsl:variable name="variant" select="substring-before(substring($base, 5), ':')"/>
    <xsl:variable name="name" select="substring-after(substring($base, 5), ':')"/>
    <xsl:if test="string($address)">
      <xsl:value-of select="concat($fact, 'address', $field, $field, $address)"/>
    </xsl:if>
    <xsl:if test="starts-with(translate($base, 'JMS', 'jms'), 'jms:') and $variant and not(contains($variant, '/')) and $name">
      <xsl:value-of select="concat($fact, 'request-uri', $field, $field, $base, $fact, 'variant', $field, $field)"/>
      <xsl:call-template name="decode"><xsl:with-param name="text" select="$variant"/></xsl:call-template>
      <xsl:value-of select="concat($fact, 'destination', $field, $field)"/>
      <xsl:call-template name="decode"><xsl:with-param name="text" select="$name"/></xsl:call-template>
      <xsl:call-template name="parameter-facts">
        <xsl:with-param name="query" select="substring-after($address, '?')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template name="parameter-facts">
    <xsl:param name="query"/>
    <xsl:if test="$query">
      <xsl:variable name="parameter" select="substring-before(concat($query, '&amp;'), '&amp;')"/>
      <xsl:variable name="name">
        <xsl:call-template name="decode">
          <xsl:with-param name="text" select="substring-before($parameter, '=')"/>
        </xsl:call-template>
      </xsl:variable>
      <xsl:if test="not(contains($name, ' ')) and contains($standard, concat(' ', $name, ' '))
                    or $name = 'targetService' or starts-with($name, 'jndi-')">
        <xsl:value-of select="concat($fact, $name, $field, 'uri', $field)"/>
        <xsl:call-template name="decode">
          <xsl:with-param name="text" select="substring-after($parameter, '=')"/>
        </xsl:call-template>
      </xsl:if>
      <xsl:call-template name="parameter-facts">
        <xsl:with-param name="query" select="substring-after($query, '&amp;')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <!-- The last fact of each name, highest rank first. One more $fact closes the list. -->
  <xsl:template name="in-effect">
    <xsl:param name="facts"/>
    <xsl:param name="kept" select="$fact"/>
    <xsl:variable name="first" select="concat($fact, substring-before(concat(substring($facts, 2), $fact), $fact))"/>
    <xsl:variable name="rest" select="substring-after($facts, $first)"/>
    <xsl:variable name="counting">
      <xsl:if test="not(contains($rest, concat(substring-before($first, $field), $field)))">
        <xsl:value-of select="$first"/>
      </xsl:if>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="$facts">
        <xsl:call-template name="in-effect">
          <xsl:with-param name="facts" select="$rest"/>
          <xsl:with-param name="kept" select="concat($counting, $kept)"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$kept"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The value of a fact in effect. -->
  <xsl:template name="value">
    <xsl:param name="facts"/>
    <xsl:param name="name"/>
    <xsl:value-of select="substring-before(substring-after(substring-after($facts, concat($fact, $name, $field)), $field), $fact)"/>
  </xsl:template>

  <!-- The same as the content of an element, which is marked if decoding an address left an escape in it. -->
  <xsl:template name="content">
    <xsl:param name="facts"/>
    <xsl:param name="name"/>
    <xsl:param name="prefix"/>
    <xsl:variable name="found" select="substring-before(substring-after($facts, concat($fact, $name, $field)), $fact)"/>
    <xsl:if test="contains(concat($name, $found), '\') and ($name = 'destination' or starts-with($found, 'uri'))">
      <xsl:attribute name="escaped">true</xsl:attribute>
    </xsl:if>
    <xsl:value-of select="concat($prefix, substring-after($found, $field))"/>
  </xsl:template>

  <!-- The address and each setting in effect, as a context holds them. -->
  <xsl:template name="settings">
    <xsl:param name="facts"/>
    <xsl:if test="contains($facts, concat($fact, 'address', $field))">
      <uri>
        <xsl:call-template name="value">
          <xsl:with-param name="facts" select="$facts"/>
          <xsl:with-param name="name" select="'address'"/>
        </xsl:call-template>
      </uri>
    </xsl:if>
    <xsl:call-template name="each-setting"><xsl:with-param name="facts" select="$facts"/></xsl:call-template>
  </xsl:template>

  <xsl:template name="each-setting">
    <xsl:param name="facts"/>
    <xsl:variable name="name" select="substring-before(substring($facts, 2), $field)"/>
    <xsl:variable name="from" select="substring-before(substring-after($facts, $field), $field)"/>
    <xsl:if test="$from">
      <setting name="{$name}" from="{$from}">
        <xsl:call-template name="content">
          <xsl:with-param name="facts" select="$facts"/>
          <xsl:with-param name="name" select="$name"/>
        </xsl:call-template>
      </setting>
    </xsl:if>
    <xsl:if test="$name">
      <xsl:call-template name="each-setting">
        <xsl:with-param name="facts" select="concat($fact, substring-after(substring($facts, 2), $fact))"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
