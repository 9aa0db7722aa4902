<?xml version="1.0" encoding="UTF-8"?>
<!--
  What both versions of WSDL share: imports, services and ports.

  The including stylesheet gives the variable $wsdl (its namespace), the key "binding", and templates in the modes
  "soap-version" (empty unless the binding is SOAP/JMS), "address" and "operations".
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="facts.xsl"/>
  <xsl:include href="messages.xsl"/>
  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <!-- Each of these, if given, keeps only what has that name. -->
  <xsl:param name="service"/>
  <xsl:param name="port"/>
  <xsl:param name="operation"/>
  <!-- With "no", ports have only their settings. -->
  <xsl:param name="messages" select="'yes'"/>

  <xsl:variable name="soapjms" select="'http://www.w3.org/2010/soapjms/'"/>
  <xsl:variable name="own-services" select="/*/*[local-name() = 'service']"/>

  <!-- The input is a WSDL, or <documents> around a WSDL and all that it imports. -->
  <xsl:template match="/">
    <xsl:if test="not((* | documents/*)[namespace-uri() = $wsdl])">
      <xsl:message terminate="yes">The root element is not in the namespace <xsl:value-of select="$wsdl"/></xsl:message>
    </xsl:if>
    <descriptions version="1">
      <xsl:call-template name="gather"><xsl:with-param name="roots" select="/"/></xsl:call-template>
    </descriptions>
  </xsl:template>

  <!-- Adds imports until that adds nothing, so a cycle ends. -->
  <xsl:template name="gather">
    <xsl:param name="roots"/>
    <xsl:variable name="locations" select="$roots/*/*[namespace-uri() = $wsdl]
                                           [local-name() = 'import' or local-name() = 'include']/@location"/>
    <xsl:variable name="remote" select="$locations[contains(., ':') or contains(., '?')
                                                   or starts-with(normalize-space(), '/')]"/>
    <!-- A cycle can bring the input back under another spelling of its path. Its services give it away. -->
    <xsl:variable name="more" select="$roots | document($locations[not(. = $remote)])
                                      [not(*[@targetNamespace = $own-services/../@targetNamespace]
                                           /*[local-name() = 'service']/@name = $own-services/@name)]"/>
    <xsl:choose>
      <xsl:when test="count($more) > count($roots)">
        <xsl:call-template name="gather"><xsl:with-param name="roots" select="$more"/></xsl:call-template>
      </xsl:when>
      <xsl:otherwise>
        <xsl:for-each select="$remote">
          <xsl:message>An import is not fetched: <xsl:value-of select="../@namespace"/></xsl:message>
        </xsl:for-each>
        <xsl:apply-templates mode="service" select="($roots/* | $roots/documents/*)
                                                    /*[local-name() = 'service' and namespace-uri() = $wsdl]
                                                      [not($service) or normalize-space(@name) = $service]">
          <xsl:with-param name="roots" select="$roots"/>
          <!-- Documents have no order of their own. -->
          <xsl:sort select="../@targetNamespace"/>
        </xsl:apply-templates>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="*" mode="service">
    <xsl:param name="roots"/>
    <xsl:variable name="service-facts">
      <xsl:apply-templates select="*[namespace-uri() = $soapjms]" mode="fact">
        <xsl:with-param name="from" select="'service'"/>
      </xsl:apply-templates>
    </xsl:variable>
    <xsl:for-each select="*[namespace-uri() = $wsdl and @binding][not($port) or normalize-space(@name) = $port]">
      <xsl:variable name="this" select="."/>
      <xsl:variable name="binding"><xsl:apply-templates select="@binding" mode="qname"/></xsl:variable>
      <xsl:for-each select="$roots[key('binding', $binding)][1]">
        <xsl:apply-templates select="key('binding', $binding)[1]" mode="port">
          <xsl:with-param name="roots" select="$roots"/>
          <xsl:with-param name="port" select="$this"/>
          <xsl:with-param name="service-facts" select="$service-facts"/>
        </xsl:apply-templates>
      </xsl:for-each>
    </xsl:for-each>
  </xsl:template>

  <!-- The context is the port's binding. -->
  <xsl:template match="*" mode="port">
    <xsl:param name="roots"/>
    <xsl:param name="port"/>
    <xsl:param name="service-facts"/>
    <xsl:variable name="version"><xsl:apply-templates select="." mode="soap-version"/></xsl:variable>
    <xsl:if test="string($version)">
      <!-- Lowest rank first. -->
      <xsl:variable name="facts">
        <xsl:value-of select="concat($fact, 'soap-version', $field, $field, $version)"/>
        <xsl:apply-templates select="*[namespace-uri() = $soapjms]" mode="fact">
          <xsl:with-param name="from" select="'binding'"/>
        </xsl:apply-templates>
        <xsl:value-of select="$service-facts"/>
        <xsl:apply-templates select="$port/*[namespace-uri() = $soapjms]" mode="fact">
          <xsl:with-param name="from" select="'port'"/>
        </xsl:apply-templates>
        <xsl:call-template name="address-facts">
          <xsl:with-param name="address"><xsl:apply-templates select="$port" mode="address"/></xsl:with-param>
        </xsl:call-template>
      </xsl:variable>
      <xsl:variable name="in-effect">
        <xsl:call-template name="in-effect"><xsl:with-param name="facts" select="string($facts)"/></xsl:call-template>
      </xsl:variable>
      <port namespace="{normalize-space($port/../../@targetNamespace)}" service="{normalize-space($port/../@name)}"
            name="{normalize-space($port/@name)}" soap-version="{$version}">
        <context>
          <xsl:call-template name="settings"><xsl:with-param name="facts" select="string($in-effect)"/></xsl:call-template>
        </context>
        <xsl:apply-templates select="self::*[$messages != 'no']" mode="operations">
          <xsl:with-param name="roots" select="$roots"/>
          <xsl:with-param name="facts" select="string($in-effect)"/>
          <xsl:with-param name="port" select="$port"/>
        </xsl:apply-templates>
      </port>
    </xsl:if>
  </xsl:template>

  <!-- A QName in an attribute, as {namespace}local. -->
  <xsl:template match="@*" mode="qname">
    <xsl:param name="name" select="normalize-space()"/>
    <xsl:variable name="prefix" select="substring-before($name, ':')"/>
    <xsl:value-of select="concat('{', ../namespace::*[name() = $prefix], '}',
                                 substring($name, string-length($prefix) + 1 + contains($name, ':')))"/>
  </xsl:template>
</xsl:stylesheet>
