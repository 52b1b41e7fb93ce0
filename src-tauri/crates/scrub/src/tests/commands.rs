//! Each tool's own way to take a password, with each sort of password.

use super::{BASE62, drawn};
use crate::Scrubber;

const COMMANDS: &str = r#"
signtool sign /f a.pfx /p @@ a.dll
& "C:\Program Files (x86)\Windows Kits\10\bin\SignTool.exe" sign /F a.pfx /P @@ /fd SHA256 a.dll
signtool.exe sign -f a.pfx -p @@ a.dll
AzureSignTool sign -kvu https://kv.example -kvs @@ a.dll
certutil -f -p @@ -importpfx a.pfx
dotnet dev-certs https -ep a.pfx -p @@
keytool -list -keystore a.jks -storepass @@ -v
keytool -importkeystore -srcstorepass @@ -srckeystore a.p12
keytool -storepasswd -new @@ -keystore a.jks
jarsigner -keystore a.jks -keypass @@ a.jar release
apksigner sign --ks a.jks --ks-pass pass:@@ a.apk
openssl pkcs12 -export -passout pass:@@ -out a.pfx
openssl enc -aes-256-cbc -k @@ -in a
ssh-keygen -t ed25519 -N @@ -f deploy
security add-generic-password -a ann -s shop -w @@
security unlock-keychain -p @@ build.keychain
security import a.p12 -k build.keychain -P @@
sqlcmd -S db -U app -P @@ -Q "select 1"
"%SIGNTOOL%" sign /f a.pfx /p @@ a.dll
sqlcmd -S db -U app -P@@ -d shop
/opt/mssql-tools18/bin/sqlcmd -S db -U app -P @@
bcp shop.dbo.orders out a.dat -S db -U app -P @@ -c
SqlPackage /Action:Publish /tu:app /tp:@@ /tdn:shop
sqlpackage /a:Export /SourcePassword:@@ /sdn:shop
Invoke-Sqlcmd -Username app -Password @@ -Query x
dtexec /f a.dtsx /De @@
mysqldump -u app -p@@ shop
mongosh -u app -p @@ shop
redis-cli -h cache -a @@ ping
net use Z: \\fs01\share @@ /user:FAB\ann
net use \\fs01\share /user:FAB\ann @@
NET USE * "\\fs01\Shared files" /USER:ann @@ /persistent:no
net user ann @@ /add
cmdkey /add:fs01 /user:ann /pass:@@
schtasks /create /tn Backup /tr "sqlcmd -i a.sql" /ru FAB\ann /rp @@ /sc daily
schtasks /Query /S srv /U ann /P @@
PsExec64.exe \\srv -u FAB\ann -p @@ cmd
sc.exe create Shop binPath= a.exe obj= FAB\ann password= @@
wmic /node:srv /user:ann /password:@@ os get
xfreerdp /u:ann /p:@@ /v:srv
plink -ssh ann@srv -pw @@ uptime
msdeploy -verb:sync -dest:auto,userName=ann,password=@@,authType=Basic
msbuild a.csproj /p:DeployOnBuild=true /p:Password=@@ /m
a.deploy.cmd /Y /M:srv /U:ann /P:@@
nuget sources add -Name fab -UserName ann -Password @@
dotnet nuget add source https://fab.example -u ann -p @@
dotnet user-secrets set Db:Password @@
setx DB_PASSWORD @@ /m
$p = ConvertTo-SecureString @@ -AsPlainText -Force
$p = (convertto-securestring -AsPlainText -Force -String @@)
ConvertTo-SecureString -AsPlainText @@ -Force
az sql server create -n db -u app -p @@ -l westeurope
az login -u ann -p=@@
pac auth create -un ann -p @@
pac connection update -c shop -cs @@
oc login shop.example/ssh -p @@
7z a -p@@ a.7z docs
unzip -P @@ a.zip
sshpass -p @@ scp a ann@srv:
ldapsearch -x -D cn=ann -w @@ -b dc=fab
smbclient //fs01/share -U ann%@@
smbclient //fs01/share @@ -U ann
curl https://fab.example/login --user ann:@@
curl -uann:@@ https://fab.example
htpasswd -b users ann @@
rabbitmqctl add_user ann @@
"#;

#[test]
fn a_tools_password_is_kept_out_and_its_variable_is_not() {
    let passwords = [
        format!("Walrus{}", 2024),
        format!("Walrus{}!", 24),
        format!("walrus-{}", 2024),
        ["Fabrikam", "Password"].concat(),
        ["sun", "flower"].concat(),
        drawn("123456789", 8, 1),
        drawn(BASE62, 14, 2),
    ];
    let mut wrong = Vec::new();
    for command in COMMANDS.trim().lines() {
        for place in ["§", "- §", "Run `§` first.", "| Deploy | § |", "sudo -E §"] {
            let line = place.replace('§', command);
            let start = line.find("@@").unwrap();
            // A quote cannot start in the middle of a pair.
            let quotes: &[&str] =
                if line[..start].ends_with(' ') { &["", "\"", "'"] } else { &[""] };
            for (password, quote) in
                passwords.iter().flat_map(|it| quotes.iter().map(move |q| (it, q)))
            {
                let text = line.replace("@@", &format!("{quote}{password}{quote}"));
                if Scrubber::default().mask(&text).contains(password) {
                    wrong.push(text);
                }
            }
            for stand_in in ["$PW", "%PW%", "<password>", "$(pw)", "secretref:pw"] {
                let text = line.replace("@@", stand_in);
                if !Scrubber::default().findings(&text).is_empty() {
                    wrong.push(text);
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_password_is_found_across_lines_pipes_and_lists() {
    let password = ["Walrus", "2024"].concat();
    for command in [
        "signtool sign ^\n  /f a.pfx ^\n  /p @@ ^\n  a.dll",
        "signtool sign `\r\n  /p `\r\n  @@ a.dll",
        "'@@' | ConvertTo-SecureString -AsPlainText -Force",
        r#"test: ["CMD", "sqlcmd", "-U", "sa", "-P", "@@"]"#,
        r#"<Exec Command="signtool sign /p @@ a.dll" />"#,
        "7z x -p\"@@\" a.7z",
    ] {
        let masked = Scrubber::default().mask(&command.replace("@@", &password));
        assert!(!masked.contains(&password), "{command}");
    }
}

#[test]
fn a_packages_key_is_kept_out() {
    let key = drawn(BASE62, 20, 3);
    for command in
        ["dotnet nuget push a.nupkg -k @@ -s fab", "nuget setApiKey @@", "nuget push a.nupkg @@"]
    {
        assert!(
            !Scrubber::default().mask(&command.replace("@@", &key)).contains(&key),
            "{command}"
        );
    }
}
