//! Where programs take a password, if no word such as "password" gives the place away.

/// Options are listed as `-a|-b`. A value follows its option as the next word, or after `:` or
/// `=`. An option that is written `/p` also matches `-p` and `/P`, as on Windows, and one that is
/// written `-String` matches in any letter case.
#[derive(Clone, Copy)]
pub(super) enum PasswordSyntax {
    /// `signtool /p VALUE`
    Password(&'static str),
    /// `mysql -pVALUE`
    Attached(&'static str),
    /// Issued by a machine, so a plain word is none: `dotnet nuget push -k VALUE`.
    Key(&'static str),
    /// `curl -u ann:VALUE`, `smbclient -U ann%VALUE`
    UserAndPassword(&'static str),
    /// The option also takes values that are not secret, or is a word of ordinary sentences.
    Perhaps(&'static str),
    /// The argument with this number, not counting options: `net user ann VALUE` has 2.
    Position(usize),
    /// Any argument that could hardly be anything else.
    Anywhere,
    /// `setx DB_PASSWORD VALUE`
    AfterName,
    /// `sqlplus ann/VALUE@db`
    OracleLogin,
    /// `echo VALUE | docker login`
    Printed,
    /// `"VALUE" | ConvertTo-SecureString`
    Piped,
    /// No secret, though a program named earlier in the line takes one so: `az login; mkdir -p a`.
    NoSecret(&'static str),
}
use PasswordSyntax::*;

/// One rule a line. Programs are listed as `a|b`, in lower case. Two words must stand side by side.
pub(super) const PROGRAMS: &[(&str, PasswordSyntax)] = &[
    // Certificates and signing
    ("signtool", Password("/p")),
    ("certutil|certreq|winhttpcertcfg|dotnet dev-certs", Password("/p")),
    ("azuresigntool", Password("-kvs|-kvt")),
    ("pvk2pfx", Password("/pi|/po")),
    ("mage", Password("/pwd")),
    ("keytool|jarsigner", Password("-new|-storepass|-keypass")),
    ("apksigner", Password("--ks-pass|--key-pass")),
    ("osslsigncode", Password("-pass")),
    ("pk12util", Password("-W|-K")),
    ("openssl", Password("-passin|-passout|-pass|-password|-k|-K")),
    ("ssh-keygen", Password("-N|-P")),
    // macOS's `security`
    ("add-generic-password|add-internet-password", Password("-w")),
    ("create-keychain|unlock-keychain|set-keychain-password", Password("-p|-o")),
    ("set-key-partition-list", Password("-k")),
    ("security import|security export", Password("-P")),
    ("altool", Password("-p")),
    // Databases
    ("sqlcmd|bcp|osql|isql|tsql|sqsh|mssql-cli|mssql-scripter", Password("-P|/P|-Z|-z")),
    ("sqlcmd|bcp|osql|isql|tsql|sqsh", Attached("-P")),
    ("sqlpackage", Password("/tp|/sp|/at")),
    ("dtexec|dtutil", Password("/de|/decrypt|/sourcep|/destp")),
    ("rs|rsconfig|rskeymgmt", Password("/p")),
    ("mysql|mysqldump|mysqladmin|mysqlimport|mysqlcheck|mysqlsh", Attached("-p")),
    ("mariadb|mariadb-dump|mariadb-admin", Attached("-p")),
    ("mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport", Password("-p")),
    ("cqlsh|cypher-shell|hdbsql|beeline", Password("-p")),
    ("redis-cli|valkey-cli", Password("-a|AUTH")),
    ("sqlplus|sqlldr|expdp|impdp|rman", OracleLogin),
    ("identified", Password("BY")),
    ("identified", Perhaps("by")),
    ("db2 connect", Perhaps("using")),
    ("mosquitto_pub|mosquitto_sub", Password("-P")),
    ("rabbitmqctl add_user|rabbitmqctl change_password", Position(2)),
    // Windows
    ("net use|net user", Position(2)),
    ("net|cmdkey|htpasswd", Anywhere),
    ("cmdkey", Password("/pass|/p")),
    ("schtasks", Password("/rp|/p")),
    ("psexec|psexec64|paexec|psservice|pskill|pslist|psshutdown|psinfo", Password("/p")),
    ("taskkill|tasklist|systeminfo|gpresult|driverquery|getmac|winrs", Password("/p")),
    ("dsadd|dsmod|dsquery|dsget", Password("/p")),
    ("netdom", Password("/pd|/po|/passwordd|/passwordo")),
    ("sc create|sc config", Password("password=")),
    ("rasdial", Position(3)),
    ("xfreerdp|wfreerdp|rdesktop", Password("/p")),
    // The script that Web Deploy writes beside a package.
    ("deploy.cmd", Password("/p")),
    ("convertto-securestring", Password("-String")),
    ("convertto-securestring", Position(1)),
    ("convertto-securestring", Piped),
    // Clouds and registries. `login` stands for az, docker, oc, cf, helm and the rest.
    ("login", Password("-p")),
    ("az sql|az postgres|az mysql|az mariadb|az synapse|az vm|az ad", Password("-p")),
    ("pac auth", Password("-p")),
    ("pac", Password("-cs|-cdp")),
    ("secret|secretsmanager|put-parameter", Perhaps("--value|--body|-b|--secret-string")),
    ("nuget add|nuget update|nuget sources", Password("-p")),
    ("nuget push|nuget delete|choco push|choco apikey", Key("-k|-sk")),
    ("nuget setapikey", Position(1)),
    ("nuget push", Position(2)),
    ("twine upload|vsce publish|ovsx publish", Password("-p")),
    ("tfx", Key("-t")),
    ("cf auth", Position(2)),
    ("tf", UserAndPassword("/login")),
    ("snyk", Key("auth")),
    ("set|setx|env", AfterName),
    // Archives
    ("7z|7za|7zz|7zr|rar|unrar|winrar", Attached("-p|-hp")),
    ("zip|unzip", Password("-P")),
    // Networks
    ("sshpass", Password("-p")),
    ("sshpass", Attached("-p")),
    ("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd", Password("-w")),
    ("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd", Attached("-w")),
    ("ldappasswd|slappasswd", Password("-s")),
    ("plink|pscp|psftp|putty", Password("-pw")),
    ("ncftp|ncftpget|ncftpput", Password("-p")),
    ("ipmitool", Password("-P")),
    ("curl|http|https|lftp", UserAndPassword("-u|-su|-sSu|-ku|--user|--proxy-user|-U|-a|--auth")),
    ("smbclient|rpcclient|smbget|smbcacls|net ads|net rpc", UserAndPassword("-U|--user")),
    ("smbclient", Position(2)),
    ("htpasswd -b|htpasswd -bc|htpasswd -cb|htpasswd -bb|htpasswd -bbc", Position(3)),
    ("htpasswd -nb|htpasswd -bn|htpasswd -nbb|htpasswd -bbn", Position(2)),
    ("echo|printf", Printed),
    // Look-alikes
    ("mkdir|cp|ssh|scp|psql|docker run|msbuild|dotnet build|dotnet publish", NoSecret("-p")),
    ("git|gh pr|gh issue", NoSecret("-b|--body")),
];
